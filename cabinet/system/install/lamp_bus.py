"""What the system needs so that the game can reach a lamp board on the header's I2C bus."""

CONFIG_LINE = "dtparam=i2c_arm=on"
GROUP = "i2c"
GROUP_PACKAGE = "i2c-tools"  # makes the group and its udev rule, on a system that lacks them
MODULE_FILE = "/etc/modules-load.d/speed-cabinet.conf"
MODULE_TEXT = "# Written by `speed-cabinet install`: the lamps need /dev/i2c-1.\ni2c-dev\n"
