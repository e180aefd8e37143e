"""Getting the chapters to their readers: student copies, JupyterLab and the book."""
