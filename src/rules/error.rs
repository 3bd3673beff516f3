//! What can be wrong with one CEL expression of a rule.

use cel::{ExecutionError, Value};

use crate::unknown_name::UnknownName;

/// Why an expression cannot be compiled or evaluated. The caller adds the file and the line.
#[derive(Debug, thiserror::Error)]
pub enum ExpressionError {
    #[error("`{code}` is not valid CEL: {cause}")]
    Syntax { code: String, cause: String },
    #[error(transparent)]
    UnknownName(#[from] UnknownName),
    #[error("unknown function `{0}`")]
    UnknownFunction(String),
    #[error("`{0}` is not known in this check: add `each = \"{0}\"`")]
    OutOfScope(String),
    #[error("a fact of type {0} is compared with a value of another type")]
    MixedComparison(String),
    #[error("both sides of `{0}` must be true or false")]
    OperandNotBoolean(String),
    #[error("a condition must be true or false, and this is {0}")]
    ConditionNotBoolean(String),
    #[error("arithmetic does not mix int and double: write `2.0` for `2`, or `double(axis.count)` for a fact")]
    MixedArithmetic,
    #[error("this operator does not take {0} and {1}")]
    OperandTypes(String, String),
    #[error("{0}")]
    Execution(String),
}

impl From<ExecutionError> for ExpressionError {
    /// The `cel` crate's messages about operators show values in Rust's debug notation, so those are reworded.
    fn from(error: ExecutionError) -> Self {
        match error {
            ExecutionError::UnsupportedBinaryOperator(_, Value::Float(_), Value::Int(_))
            | ExecutionError::UnsupportedBinaryOperator(_, Value::Int(_), Value::Float(_)) => Self::MixedArithmetic,
            ExecutionError::UnsupportedBinaryOperator(_, left, right) => {
                Self::OperandTypes(left.type_of().to_string(), right.type_of().to_string())
            }
            other => Self::Execution(other.to_string()),
        }
    }
}
