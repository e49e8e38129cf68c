#define OPENSSL_SUPPRESS_DEPRECATED
#include <openssl/crypto.h>
#include <openssl/evp.h>
#include <openssl/hmac.h>

// OpenSSL 3 finds the settings of a cipher by their names at every call, which takes longer than
// opening a short record. A copy of a built-in method skips that.
#if OPENSSL_VERSION_MAJOR == 3 && !defined(OPENSSL_NO_DEPRECATED_3_0)
static inline const EVP_CIPHER *wirejig_direct(const EVP_CIPHER *cipher) { return EVP_CIPHER_meth_dup(cipher); }
#else
static inline const EVP_CIPHER *wirejig_direct(const EVP_CIPHER *cipher) { return cipher; }
#endif
