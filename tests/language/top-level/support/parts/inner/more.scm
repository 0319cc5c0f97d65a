(define from-library-folder 'library-folder)
