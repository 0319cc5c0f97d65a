;; A name is one variable. It starts with its imported value, and a definition assigns it.
(define (show . objects) (write objects) (newline))

(define (root x) (sqrt x))
(show (sqrt 16) (root 16))
(define (sqrt x) 'own)
(show (sqrt 16) (root 16))

(define host-apply apply)
(define (apply procedure arguments) (host-apply (cadr procedure) arguments))
(show (apply (list 'primitive +) '(1 2)))

(define length (let ((old length)) (lambda (x) (if (string? x) (string-length x) (old x)))))
(show (length "four") (length '(1 2)))

;; A helper may come below its use, also in a procedure that has been made by then.
(define (total numbers) (host-apply + (map square numbers)))
(define (make-counter) (let ((count 5)) (lambda () (set! count (abs (- count 1))) (square count))))
(define next (make-counter))
(show (next))
(define (square x) (* 100 x))
(show (total '(1 2)) (next))

;; Libraries keep the original.
(define (second-of pair) (car (cdr pair)))
(show (second-of '(1 2)))
(define (car pair) 'own)
(show (second-of '(1 2)) (cadr '(1 2)) (map - '(1 2)))

;; A macro holds from its definition on, and so does a variable that replaces one.
(define (early) (list (when #t 1) (unless #f 2) (even? 2)))
(define-syntax when (syntax-rules () ((_ test result) (list result))))
(define (unless test result) 'procedure)
(define-syntax even? (syntax-rules () ((_ x) 'macro)))
(show (early) (when #t 1) (unless #f 2) (even? 2))

(define changeling 1)
(define (peek) changeling)
(define-syntax changeling (syntax-rules ()))
(define changeling 2)
(show (peek))
