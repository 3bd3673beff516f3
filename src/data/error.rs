//! Why a panel or a figure yields no data.

/// Why no table can be given.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum NoData {
    #[error("it holds no chart")]
    NoChart,
    #[error("values are not read from colours")]
    ColourEncoded,
    #[error("boxes and floating bars are not measured")]
    RangeBars,
    #[error("it has a further axis, which some series may belong to")]
    FurtherAxis,
    #[error("none of its marks could be measured")]
    NoMarks,
    #[error("it has neither a value axis nor printed values")]
    NoScale,
    #[error("its horizontal axis could not be read")]
    NoHorizontalAxis,
    #[error("its lines bend between labels that give no scale")]
    UnplacedBends,
    #[error("a value is past {0:e}")]
    TooLarge(f64),
    #[error("the text is not a table")]
    NotATable,
    /// No data remains. Each string is a sentence about a part that could not be read.
    #[error("{}", .0.join("; "))]
    OnlyGaps(Vec<String>),
}
