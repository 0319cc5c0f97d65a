(define (early) later)
(print (map defined? '(car if nil cons-stream early later nothing))) ; expect: (#t #t #t #t #t #f #f)
(define later 1)
(print (defined? 'later)) ; expect: #t

(define base (environment '(scheme base)))
(print (map (lambda (name) (environment-bound? base name)) '(car later))) ; expect: (#t #f)

(guard (failure (#t (print (condition/report-string failure))))
  (environment-bound? 5 'car))
; expect: environment-bound?: argument 1 must be an environment, got 5
(guard (failure (#t (print (condition/report-string failure))))
  (defined? "car"))
; expect: defined?: argument 1 must be a symbol, got "car"
