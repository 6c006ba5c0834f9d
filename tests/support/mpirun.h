/* How tests start ranks: on this host alone. */
#pragma once

#define ON_LOOPBACK                                                                                \
    "OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 "                                   \
    "OMPI_MCA_rmaps_base_oversubscribe=1 "                                                         \
    "OMPI_MCA_pml=ob1 OMPI_MCA_btl=self,tcp OMPI_MCA_btl_tcp_if_include=lo "                       \
    "OMPI_MCA_oob_tcp_if_include=lo "
#define MPIRUN ON_LOOPBACK "mpirun --bind-to none "
