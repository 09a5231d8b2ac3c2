"""What the kernel rig and the boot rig share: the host's tools, Debian's packages, and a kernel.

Packages are unpacked into a cache folder and never installed, so the host and its kernel are left alone.
"""
