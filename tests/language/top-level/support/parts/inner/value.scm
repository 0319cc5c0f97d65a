'macro-folder
