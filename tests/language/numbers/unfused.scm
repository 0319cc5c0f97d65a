;; A product is rounded before it is added, in vector instructions too. Each loop alternates
;; differences with sums, for which processors have one fused instruction.
;; driver/test_machine_code.py looks for such instructions in this program.
; also: clang
(import (scheme base) (scheme write) (scheme process-context) (srfi 4))

(define count (* 600 (length (command-line))))

;; Shows each distinct result of working on `count` copies of the complex numbers a and b.
(define-syntax try
  (syntax-rules ()
    ((_ (make ref set!) ((ar ar-value) (ai ai-value) (br br-value) (bi bi-value)) real imaginary)
     (let ((a (make (* 2 count))) (b (make (* 2 count))) (c (make (* 2 count))))
       (do ((k 0 (+ k 2))) ((>= k (* 2 count)))
         (set! a k ar-value)
         (set! a (+ k 1) ai-value)
         (set! b k br-value)
         (set! b (+ k 1) bi-value))
       (do ((i 0 (+ i 1))) ((>= i count))
         (let* ((k (* 2 i)) (l (+ k 1)) (ar (ref a k)) (ai (ref a l)) (br (ref b k)) (bi (ref b l)))
           (set! c k real)
           (set! c l imaginary)))
       (do ((k 0 (+ k 2))
            (seen '() (let ((result (list (ref c k) (ref c (+ k 1)))))
                        (if (member result seen) seen (cons result seen)))))
           ((>= k (* 2 count)) (write seen) (newline)))))))

(define-syntax try-doubles
  (syntax-rules ()
    ((_ form ...) (try (make-f64vector f64vector-ref f64vector-set!) form ...))))

;; A number times its conjugate has no imaginary part.
(try-doubles ((ar .1) (ai .3) (br .1) (bi -.3)) (- (* ar br) (* ai bi)) (+ (* ar bi) (* ai br)))
; expect: ((0.1 0.0))

;; C compilers make products of these too. Fused, they would neither overflow nor underflow.
(try-doubles ((ar 1e308) (ai 1e308) (br 1e308) (bi -1e308)) (- (+ ar ar) br) (+ (+ ai ai) bi))
; expect: ((+inf.0 +inf.0))
(try-doubles ((ar 5e-324) (ai 5e-324) (br 5e-324) (bi 5e-324)) (- (/ ar 2.) br) (+ (/ ai 2.) bi))
; expect: ((-5.0e-324 5.0e-324))

;; Elements of an f32vector are worked on as doubles, and rounded only when they are stored.
(try (make-f32vector f32vector-ref f32vector-set!)
     ((ar 4097.) (ai 4097.) (br 16785408.) (bi -16785408.))
     (- (* ar ar) br)
     (+ (* ai ai) bi))
; expect: ((1.0 1.0))

;; The same outside a loop, on numbers that are not known until the program runs.
(define (multiply a b)
  (let ((ar (f64vector-ref a 0)) (ai (f64vector-ref a 1))
        (br (f64vector-ref b 0)) (bi (f64vector-ref b 1))
        (c (make-f64vector 2)))
    (f64vector-set! c 0 (- (* ar br) (* ai bi)))
    (f64vector-set! c 1 (+ (* ar bi) (* ai br)))
    c))
(define (parts . numbers) (list->f64vector (map (lambda (n) (/ n (/ count 60.))) numbers)))
(write (f64vector->list (multiply (parts 1 3) (parts 1 -3))))
; expect: (0.1 0.0)
