/* In irrun's library a time_t is a long. */
#include <bits/wordsize.h>
#define __TIMESIZE __WORDSIZE
