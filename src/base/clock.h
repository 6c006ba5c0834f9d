/* Clocks, in seconds from an arbitrary start. */
#pragma once

double clock_wall(void);

/* CPU time of the calling thread. A system call, where clock_wall is not. */
double clock_thread(void);
