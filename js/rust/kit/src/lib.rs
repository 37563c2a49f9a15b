//! The conformance kit's rules, for `src/conformance.ts`, and the generator of `src/generated.ts`. They are a module of their
//! own so that games do not load them.

mod files;
mod layouts;
mod rules;
mod typescript;
