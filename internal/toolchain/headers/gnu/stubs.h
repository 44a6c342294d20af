/* The host's version of this file includes a list of unimplemented functions, which is installed only for the host. */
