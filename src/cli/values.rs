//! clap's `ValueEnum` for the library's enums: their names and help text on the command line.

use clap::ValueEnum;
use clap::builder::PossibleValue;

macro_rules! value_enum {
    ($enum:ty { $($variant:ident => $name:literal $(: $help:literal)?,)* }) => {
        impl ValueEnum for $enum {
            fn value_variants<'a>() -> &'a [Self] {
                &[$(Self::$variant),*]
            }

            fn to_possible_value(&self) -> Option<PossibleValue> {
                Some(match self {
                    $(Self::$variant => PossibleValue::new($name)$(.help($help))?,)*
                })
            }
        }
    };
}

value_enum!(crate::rules::Severity {
    Note => "note",
    Warning => "warning",
    Error => "error",
});

value_enum!(crate::rules::RuleSet {
    Builtin => "builtin": "chartlint's own rules",
    Paper => "paper": "The six rules of the Misviz paper's linter, for comparison",
});

#[cfg(feature = "deplot")]
value_enum!(crate::deplot::Device {
    Auto => "auto": "CUDA where it works, else the CPU",
    Cpu => "cpu": "The CPU",
    Cuda => "cuda": "The first NVIDIA GPU, or an error if there is none",
});

#[cfg(feature = "mllm")]
value_enum!(crate::mllm::correct::Method {
    None => "none": "The image alone",
    Warning => "warning": "The image, and what the rules found in it",
    Axes => "axes": "The image and its axes",
    Table => "table": "The image and its data table",
    AxesTable => "axes-table": "The image, its axes and its data table",
    TableOnly => "table-only": "The data table alone",
    Redraw => "redraw": "The chart redrawn honestly, or the original if it cannot be",
    Auto => "auto": "`none` with no findings, `table-only` if all the data was read, and otherwise `warning`",
});
