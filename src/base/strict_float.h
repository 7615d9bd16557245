/* Forbids fused multiply-adds, which round once where the source rounds twice, whatever the flags.
 */
#ifndef GW_BASE_STRICT_FLOAT_H
#define GW_BASE_STRICT_FLOAT_H

#if defined(__FAST_MATH__)
#error "Groundwork gives the same bits everywhere only without -ffast-math."
#elif defined(__clang__)
#pragma STDC FP_CONTRACT OFF
#elif defined(_MSC_VER)
#pragma fp_contract(off)
#elif defined(__GNUC__) && defined(GW_SINGLE_FILE)
/* This stops inlining across it, so it must come first in a file. CMake passes the flag instead. */
#pragma GCC optimize("fp-contract=off")
#endif

#endif
