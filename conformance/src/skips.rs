//! Which of the kit's tests a backend may skip.

use crate::Verdict;

/// These need nothing but a box and the required methods. A backend that skips them would skip all others too.
const NEVER_SKIPPED: [&str; 2] = ["ray_sees_new_colliders", "walk"];

/// The `skips` that a test macro was given, if any.
#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub struct Skips(pub Option<&'static [&'static str]>);

impl Skips {
    /// The verdict that counts for the rule or scene `name`, whose test is in `module`.
    pub fn judge(self, module: &str, name: &str, verdict: Verdict) -> Verdict {
        let test = name.replace('-', "_");
        let path = format!("{module}::{test}");
        let is_listed = self.0.map(|skips| skips.iter().any(|&skip| skip == test || skip == path));
        match (verdict, is_listed) {
            (Verdict::Skipped(reason), _) if NEVER_SKIPPED.contains(&name) => {
                Verdict::Failed(format!("`{path}` was skipped, but every backend must pass it: {reason}"))
            }
            (Verdict::Skipped(reason), Some(false)) => {
                Verdict::Failed(format!("`{path}` was skipped, but is not listed in `skips`: {reason}"))
            }
            (Verdict::Passed, Some(true)) => {
                Verdict::Failed(format!("`{path}` is listed in `skips`, but it passes: take it off the list"))
            }
            (verdict, _) => verdict,
        }
    }
}

/// Makes a module with a test for each of `$tests`, which `$check` gives the verdict on by its name.
#[doc(hidden)]
#[macro_export]
macro_rules! test_module {
    ($module:ident: $tests:ident, $skips:expr, $check:expr) => {
        #[cfg(test)]
        mod $module {
            #[allow(unused_imports)]
            use super::*;

            $crate::$tests!(|name: &str| {
                $crate::Skips($skips).judge(stringify!($module), name, ($check)(name)).report(name)
            });
        }
    };
}
