;; Short vectors are made and copied a few slots at a time, so every length and range is tried.
(import (scheme base) (scheme write))

(define (numerals start end)
  (if (= start end) '() (cons (number->string start) (numerals (+ start 1) end))))

(define (backwards start end tail)
  (if (= start end) tail (backwards (+ start 1) end (cons (number->string start) tail))))

(define (count-faults size)
  (do ((whole (list->vector (numerals 0 size)))
       (start 0 (+ start 1))
       (faults 0 (+ faults (if (range-is-right? whole start size) 0 1))))
      ((> start (min size 5)) faults)))

(define (range-is-right? whole start end)
  (let* ((copy (vector-copy whole start end))
         (filled (make-vector (- end start) 'fill))
         (next (list copy filled)))
    (and (equal? (vector->list whole start end) (numerals start end))
         (equal? (car next) (list->vector (numerals start end)))
         (equal? copy (list->vector (reverse (backwards start end '()))))
         (equal? (vector->list (cadr next)) (make-list (- end start) 'fill)))))

(write (do ((size 0 (+ size 1)) (faults 0 (+ faults (count-faults size)))) ((= size 70) faults)))
; expect: 0
