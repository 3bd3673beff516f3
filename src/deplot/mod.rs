//! DePlot, as a second reader of axes and of data tables.
