//! Makes a list of items, some of which an editor may have left unset.

use gridsprite_model::diagnostic::{Code, Diagnostic};
use gridsprite_model::name::Name;
use gridsprite_model::property::Value;

/// Ends the list at its last item that is set. Refuses an unset one before that, since leaving it
/// out would renumber the rest.
pub fn without_gaps(mut items: Vec<Value>, name: &Name) -> Result<Value, Diagnostic> {
    while items.last() == Some(&Value::Nothing) {
        items.pop();
    }
    match items.iter().position(|item| *item == Value::Nothing) {
        None => Ok(Value::List(items)),
        Some(gap) => {
            let message =
                format!("item {gap} of `{name}` is not set, and a list cannot have a gap");
            Err(Diagnostic::error(Code::Map, &name.span, message).help("set it, or remove it"))
        }
    }
}
