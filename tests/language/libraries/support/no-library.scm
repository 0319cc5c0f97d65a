(define suffix "none")
