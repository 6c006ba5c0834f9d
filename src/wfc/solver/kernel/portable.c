/* The kernels for any processor. */
#define KERNEL_FAST 0
#define KERNEL_AVX512 0
#define KERNEL_TABLE wfc_portable_kernels
#include "wfc/solver/kernel/every_shape.h"
