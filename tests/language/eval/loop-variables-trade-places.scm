; Each of the 256 ways to set four loop variables from one another: chains, cycles and both at once.
(import (scheme base) (scheme eval) (scheme write))

(define names '(a b c d))
(define base (environment '(scheme base)))

(define (pick indices items) (map (lambda (index) (list-ref items index)) indices))

(define (is-right? way)
  (let* ((indices (map (lambda (place) (modulo (quotient way place) 4)) '(1 4 16 64)))
         (turn (eval `(lambda (turns ,@names)
                              (let loop ((turns turns) ,@(map list names names))
                                (if (= turns 0)
                                    (list ,@names)
                                    (loop (- turns 1) ,@(pick indices names)))))
                           base)))
    (equal? (turn 2 'a 'b 'c 'd) (pick indices (pick indices names)))))

(display (do ((way 0 (+ way 1))) ((or (= way 256) (not (is-right? way))) way))) ; expect: 256
