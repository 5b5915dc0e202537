"""Getting Coldsnap on and off a handheld, and finding out what is wrong with one."""
