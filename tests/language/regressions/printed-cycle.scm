; A loop may keep an object as its fields and make a copy later, but not if it is printed on a cycle.
(import (scheme base) (scheme write))

(define-record-type link (make-link holder count) link? (holder link-holder) (count link-count))
(define-record-type cell (make-cell contents) cell? (contents cell-contents set-cell-contents!))

(define-syntax write-ring
  (syntax-rules ()
    ((_ make count-of new-holder store!)
     (let ((holder new-holder))
       (let grow ((object (make holder 0)))
         (if (< (count-of object) 2)
             (grow (make holder (+ (count-of object) 1)))
             (begin
               (store! holder object)
               (let wait ((object object) (turns 2))
                 (if (= turns 0)
                     (write object)
                     (wait (if (= turns 7) (make holder 9) object) (- turns 1))))
               (newline))))))))

(write-ring cons cdr (vector #f) (lambda (holder object) (vector-set! holder 0 object)))
; expect: #0=(#(#0#) . 2)
(write-ring make-link link-count (make-cell #f) set-cell-contents!)
; expect: #0=#<link holder: #<cell contents: #0#> count: 2>

; A literal needs no store to be on a cycle.
(define rings (vector '#1=(#1# . 2) '#2=(#2# . 3)))
(let wait ((pair (vector-ref rings 0)) (turns 2))
  (if (= turns 0) (write pair) (wait (if (= turns 7) (cons (car pair) 9) pair) (- turns 1))))
; expect: #0=(#0# . 2)
