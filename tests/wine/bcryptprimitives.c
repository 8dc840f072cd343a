/* Every Rust program asks this library for random bytes as it starts, and Wine 8 lacks it. */

#include <windows.h>

#include <ntsecapi.h>

__declspec(dllexport) BOOL WINAPI ProcessPrng(BYTE *bytes, SIZE_T count) {
    return count <= MAXDWORD && RtlGenRandom(bytes, (ULONG)count);
}
