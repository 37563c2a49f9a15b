//! How a call ends: a status, and a message.

use std::panic::{AssertUnwindSafe, catch_unwind};

use surefoot_boundary::Code as _;
use surefoot_core::{BodyId, Error};

use crate::cross::{Choice, Coded};
use crate::declare::{CType, choices};
use crate::header::Header;
use crate::pointers::Out;

const MESSAGE: usize = 508;

choices! {
    /// How a call has ended. Your callbacks return one too.
    Status {
        /// It has done what was asked.
        Ok
        /// There is no such thing: a cast has missed, or an index is past the end. It is no error.
        Nothing
        /// A number, a key or a text is not allowed.
        InvalidValue
        /// A pointer that is needed is null.
        Null
        /// A struct's `size` is wrong, or a buffer is too small.
        WrongSize
        /// A handle was destroyed, or belongs to another world.
        StaleHandle
        /// A body was removed.
        UnknownBody
        /// The backend lacks what this needs.
        Unsupported
        /// A callback of yours has failed.
        CallbackFailed
        /// The character has no room now. The same call can succeed later.
        NoRoom
        /// It cannot be done as things are. The message says why.
        Refused
        /// Another call is using the world or the character, on another thread or further up the stack.
        Busy
        /// A fault in Surefoot. Please report it.
        InternalError
    }
}

pub(crate) type Code = Coded<Status>;
pub(crate) type Outcome<T = ()> = Result<T, Failure>;

pub(crate) struct Failure(pub Status, pub String);

pub(crate) const NOTHING: Failure = Failure(Status::Nothing, String::new());

#[cold]
pub(crate) fn fail<T>(status: Status, message: impl ToString) -> Outcome<T> {
    Err(Failure(status, message.to_string()))
}

impl From<Error> for Failure {
    #[cold]
    fn from(error: Error) -> Self {
        let status = match error {
            Error::InvalidValue { .. } => Status::InvalidValue,
            Error::UnknownBody(_) => Status::UnknownBody,
            Error::Unsupported(_) => Status::Unsupported,
            Error::Backend(_) => Status::CallbackFailed,
            Error::NoRoom => Status::NoRoom,
            _ => Status::Refused,
        };
        Self(status, error.to_string())
    }
}

impl Code {
    /// Whether the callback `name`, which was about `body`, has an answer.
    #[inline]
    pub fn is_answer(self, name: &'static str, body: Option<BodyId>) -> Result<bool, Error> {
        match (self.get(), body) {
            (Ok(Status::Ok), _) => Ok(true),
            (Ok(Status::Nothing), _) => Ok(false),
            (Ok(Status::UnknownBody), Some(body)) => Err(Error::UnknownBody(body)),
            (Ok(Status::Unsupported), _) => Err(Error::Unsupported(name)),
            (Ok(Status::Refused), _) if name == "spawn_capsule" => {
                Err(Error::Refused("the engine has no room for another body"))
            }
            (Ok(Status::Refused), _) if name == "set_capsule" => {
                Err(Error::Refused("a character's body must be a rigid one that the engine can make dynamic"))
            }
            _ => Err(Error::Backend(name)),
        }
    }
}

#[repr(C)]
#[derive(Clone, Copy)]
pub(crate) struct Report {
    status: Code,
    message: [u8; MESSAGE],
}

impl CType for Report {
    fn name(header: &mut Header) -> String {
        header.choice(Status::NAME, "", Status::DOC, Status::NAMES, Status::DOCS);
        let text =
            format!("typedef struct @ {{\n    SurefootStatus status;\n    char message[{MESSAGE}];\n}} @;");
        header.plain(
            "Error",
            "Why a call has failed, as UTF-8 that ends in a zero. A call that succeeds leaves it alone.",
            &text,
        )
    }
}

/// Runs the body of an exported function.
#[inline]
pub(crate) fn answer(error: Out<Report>, work: impl FnOnce() -> Outcome) -> Code {
    let panicked = |cause: Box<dyn std::any::Any + Send>| {
        let text =
            cause.downcast_ref::<String>().map(String::as_str).or(cause.downcast_ref::<&str>().copied());
        fail(Status::InternalError, format!("a fault in Surefoot: {}", text.unwrap_or("no cause is known")))
    };
    match catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(panicked) {
        Ok(()) => Status::Ok.into(),
        Err(failure) => report(error, &failure),
    }
}

#[inline(never)]
fn report(error: Out<Report>, Failure(status, text): &Failure) -> Code {
    if let Some(place) = error.place("error").ok().filter(|_| *status != Status::Nothing) {
        let (mut message, length) = ([0; MESSAGE], text.floor_char_boundary(MESSAGE - 1));
        message[..length].copy_from_slice(&text.as_bytes()[..length]);
        place.put(Report { status: (*status).into(), message });
    }
    (*status).into()
}
