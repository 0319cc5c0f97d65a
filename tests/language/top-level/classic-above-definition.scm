;; Code that runs above the definition of a textbook name gets the library's meaning, even if one of
;; the two is a macro.
(define lazy (cons-stream 1 (error "not delayed")))
(define odd (list (filter odd? '(1 2 3))))
(define bound (+ 1 (letcc leave (leave 2))))
(define-syntax is-letcc (syntax-rules (letcc) ((_ letcc) #t) ((_ other) #f)))
(define (matches?) (is-letcc letcc))
(define (later) (cons-stream 1 2))
(define (cons-stream first rest) 'own-stream)
(define-syntax filter (syntax-rules () ((_) 'own-filter)))
(define letcc 'own-letcc)
(write (list (car lazy) odd bound (later) (cons-stream 1 2) (filter) letcc (matches?)))
; expect: (1 ((1 3)) 3 own-stream own-stream own-filter own-letcc #t)
