/* The tests of one SCHEME, whose signatures have SIZE bytes. */

#include "messages.h"
#include "rules.h"
#include "vectors.h"

#undef SCHEME
#undef SIZE
#undef QDSA
