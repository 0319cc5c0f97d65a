(define beside-the-folder 'found)
