/* The kernels for processors with AVX2 and BMI2. */
#include "base/cpu.h"

#if CPU_HAS_FAST_PATH
#define KERNEL_FAST 1
#define KERNEL_AVX512 0
#define KERNEL_TABLE wfc_fast_kernels
#include "wfc/solver/kernel/every_shape.h"
#endif
