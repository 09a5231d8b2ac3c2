/* A PC has no device tree. This gives it the link that a Pi has, to a folder that `init` fills. */

#include <linux/module.h>
#include <linux/proc_fs.h>

static int __init link_device_tree(void)
{
	return proc_symlink("device-tree", NULL, "/run/rig/device-tree") ? 0 : -EEXIST;
}

module_init(link_device_tree);
MODULE_DESCRIPTION("A stand-in for /proc/device-tree");
MODULE_LICENSE("Dual MIT/GPL");
