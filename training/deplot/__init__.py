"""DePlot, tuned to read axes and exported to ONNX."""
