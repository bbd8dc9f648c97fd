/* Links only if Cargo has built for the C compiler's target. */

#include <curtsig.h>

int main(void) {
    return curtsig_version() == NULL;
}
