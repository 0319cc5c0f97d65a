;; Changing a set by one character allocates the same however large the set is. Copying the set
;; each time would take over 100 GB here.
; allocates-at-most: 1000000000
; except: stress
;; Collecting at every step would make these loops take minutes.
(import (scheme base) (scheme write) (srfi 1) (srfi 14))
(include "../syntax/support/show.scm")

(define chars (map integer->char (iota 100000 #x10000 2)))
(define (grown add)
  (fold (lambda (char set)
          (let ((larger (add set char)))
            (and (char-set-contains? larger char) (not (char-set-contains? set char))
                 (= (char-set-size larger) (+ (char-set-size set) 1))
                 larger)))
        char-set:empty chars))
(define whole (list->char-set chars))
(show (char-set= whole (grown char-set-adjoin)
                 (grown (lambda (set char) (char-set-union set (char-set char))))
                 (grown (lambda (set char) (string->char-set (string char) set))))
      (equal? (char-set->list whole) chars)
      (char-set= char-set:empty (fold (lambda (char set) (char-set-delete set char)) whole chars)))
; expect: (#t #t #t)

;; Sets that are made in different ways are the same, at the edges of branches too.
(show (map (lambda (low high)
             (let ((range (ucs-range->char-set low high))
                   (listed (list->char-set (map integer->char (iota (- high low) low)))))
               (and (char-set= range listed (char-set-complement (char-set-complement listed)))
                    (= (char-set-hash range) (char-set-hash listed))
                    (= (char-set-size range) (char-set-count char? listed) (- high low)))))
           '(0 31 32 5 511 8192 #x10FFE0) '(32 33 32 512 8193 16384 #x110000)))
; expect: ((#t #t #t #t #t #t #t))
