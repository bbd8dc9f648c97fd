//! Marks the secret as undefined memory. Valgrind then reports each branch and each address that
//! depends on it, whatever its value.

use std::arch::asm;

use curtsig::Backend;
use iced_x86::Mnemonic;

use super::Check;
use crate::cases::Case;
use crate::secret::Secret;
use crate::stepper::Stepper;

const RUNNING_ON_VALGRIND: usize = 0x1001;
const COUNT_ERRORS: usize = 0x1201;
const CHANGE_ERROR_DISABLEMENT: usize = 0x1801;
const MAKE_MEM_UNDEFINED: usize = 0x4D43_0001;

/// Zero, outside valgrind.
fn request(code: usize, first: usize, second: usize) -> usize {
    let (arguments, mut answer) = ([code, first, second, 0, 0, 0], 0);
    // SAFETY: the rotations add up to two full turns, so a real CPU changes only its flags.
    unsafe {
        asm!(
            "rol rdi, 3", "rol rdi, 13", "rol rdi, 61", "rol rdi, 51", "xchg rbx, rbx",
            in("rax") arguments.as_ptr(), inout("rdx") answer, options(nostack),
        );
    }
    answer
}

pub struct Valgrind {
    saw_adx: bool,
}

impl Valgrind {
    pub fn new(cases: &[Case]) -> Result<Self, String> {
        if request(RUNNING_ON_VALGRIND, 0, 0) == 0 {
            return Err("this is not running under valgrind".into());
        }
        // Valgrind hides ADX from CPUID, and these fields would quietly take the portable code.
        let mut need_adx = cases.iter().filter(|case| {
            let (scheme, operation) = case.name.split_once(' ').unwrap_or_default();
            Backend::active() == Backend::Avx2 && scheme.contains("255") && operation == "sign"
        });
        match need_adx.next() {
            Some(case) if !runs_adx(case) => Err("no ADX instruction ran".into()),
            case => Ok(Self { saw_adx: case.is_some() }),
        }
    }
}

fn runs_adx(case: &Case) -> bool {
    let mut seen = false;
    // Valgrind takes the stepper's second stack for a fault.
    request(CHANGE_ERROR_DISABLEMENT, 1, 0);
    case.run(&Secret::ONE, &mut |operation| {
        Stepper::new().run(operation, |next, _| seen |= next.mnemonic() == Mnemonic::Adox);
    });
    request(CHANGE_ERROR_DISABLEMENT, usize::MAX, 0);
    seen
}

impl Check for Valgrind {
    fn applies_to(&self, _: &Case) -> bool {
        true
    }

    fn find_leak(&mut self, case: &Case) -> Option<String> {
        let (mut secret, before) = (Secret::pseudorandom(0), request(COUNT_ERRORS, 0, 0));
        request(MAKE_MEM_UNDEFINED, &raw mut secret as usize, size_of::<Secret>());
        case.run(&secret, &mut |operation| operation());
        let errors = request(COUNT_ERRORS, 0, 0) - before;
        (errors > 0).then(|| format!("{errors} branches or addresses depend on the secret"))
    }

    fn extent(&self) -> String {
        if self.saw_adx { ", with ADX seen to run" } else { "" }.into()
    }
}
