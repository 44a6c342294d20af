/* The host's version of this file may take any other processor for an x87. */
#define __GLIBC_FLT_EVAL_METHOD __FLT_EVAL_METHOD__
