;; The procedures on lists, vectors and strings that are written in Scheme.
(import (scheme base) (scheme char) (scheme cxr) (scheme write))
(include "../syntax/support/show.scm")

(show (append) (append 1) (append '(1) 2) (append '() '(1) '(2)) (append '(1) '() '(2) '(3) 4))
; expect: (() 1 (1 . 2) (1 2) (1 2 3 . 4))
(let ((items (make-list 3 'x)))
  (list-set! items 1 'y)
  (show items (list-tail items 3) (list-ref items 1) (make-list 0))) ; expect: ((x y x) () y ())
(show (cadadr '(1 (2 3))) (cdaddr '(1 2 (3 4))) (caaar '(((5)))) (cddddr '(1 2 3 4 5)))
; expect: (3 (4) 5 (5))
(show (memq 'b '(a b)) (memv 1.5 '(1 1.5)) (member "b" '("a" "b"))
      (member 2 '(1 2 3) <) (memq 0 '()))
; expect: ((b) (1.5) ("b") (3) #f)
(show (assq 'b '((a) (b))) (assv 1.5 '((1.5))) (assoc '(1) '(((1)))) (assoc 2.0 '((2 a)) =))
; expect: ((b) (1.5) ((1)) (2 a))
(show (boolean=? #t #t) (boolean=? #f #f #t) (boolean=? #f #f #f)) ; expect: (#t #f #t)

(define ring '#0=(10 20 . #0#))
(show (map - '(1 2)) (map + '(1 2 3) ring) (map list '(1 2) '(3 4 5) ring))
; expect: ((-1 -2) (11 22 13) ((1 3 10) (2 4 20)))
(show (vector-map - #(1 2)) (vector-map + #(1 2) #(3)) (vector-map list #(1) #(2 3) #(4)))
; expect: (#(-1 -2) #(4) #((1 2 4)))
(show (string-map char-upcase "aλ") (string-map (lambda (a b) b) "ab" "xyz"))
; expect: ("AΛ" "xy")

(define seen '())
(define (see . items) (set! seen (append seen items)) #\x)
(map see '(1 2))
(for-each see '(3) '(4 0))
(for-each see '(5) '(6) ring)
(vector-map see #(7 8))
(vector-for-each see #(9) #(10 0))
(string-for-each see "ab")
(apply show seen) ; expect: (1 2 3 4 5 6 10 7 8 9 10 #\a #\b)

;; When the procedure returns again, the earlier results stay as they were.
(define (results-of mapper items replacement)
  (let ((again #f) (results '()))
    (let ((result (mapper (lambda (item)
                            (call/cc (lambda (k) (unless again (set! again k)) item)))
                          items)))
      (set! results (cons result results))
      (if (null? (cdr results)) (again replacement) results))))
(show (results-of map '(1 2) 0) (results-of vector-map #(1 2) 0) (results-of string-map "ab" #\z))
; expect: (((0 2) (1 2)) (#(0 2) #(1 2)) ("zb" "ab"))

(let ((vector (vector 1 2 3 4)))
  (show (vector->list vector 2) (vector-copy vector 1 2) (vector-length (make-vector 2)))
  ; expect: ((3 4) #(2) 2)
  (vector-copy! vector 0 vector 2)
  (vector-fill! vector 0 3)
  (show vector)) ; expect: (#(3 4 3 0))

(show-error (map - '(1 . 2))) ; expect: map: argument 2 must be a proper list, got 2
(show-error (for-each + '(1) 'a)) ; expect: for-each: argument 3 must be a proper list, got a
(show-error (map + '() '() 4)) ; expect: map: argument 4 must be a proper list, got 4
(show-error (memq 1 '(2 . 3))) ; expect: memq: argument 2 must be a proper list, got 3
(show-error (assq 1 '(2))) ; expect: assq: argument 2 must be a list of pairs, got (2)
(show-error (list-ref '(1) 1))
; expect: list-ref: argument 2 must be an index within the list, got 1
(show-error (make-list -1 0))
; expect: make-list: argument 1 must be an exact non-negative integer, got -1
(show-error (boolean=? #t #f 0)) ; expect: boolean=?: argument 3 must be a boolean, got 0
(show-error (vector-map + #(1) '(1))) ; expect: vector-map: argument 3 must be a vector, got (1)
(show-error (vector->list "a")) ; expect: vector->list: argument 1 must be a vector, got "a"
(show-error (string-map char->integer "a"))
; expect: string-map: the procedure must return a character or a string, got 97
