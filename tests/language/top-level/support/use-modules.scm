(define (xcons a b) 'own)
(use-modules (ice-9 format) (srfi srfi-1) (ice-9 match))
(use-modules (srfi srfi-41))

;; It stays a file with no `import`, in which an unbound name is an error only if it runs.
(write (list (xcons 1 2) (lset-xor eq? '(a) '(a)) (match '(1 2) ((a b) (+ a b))) (add1 1)
             (stream->list 2 (stream-from 5)) (if (zero? (random 1)) 'fine unbound)))
