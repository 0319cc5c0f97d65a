;; The Sun and the four giant planets under gravity. Each body holds immutable vectors as records.
;; arguments: 2000000
;; interpreted arguments: 100000
;; peer: peers/twins/n-body.c -O2 -lm
(import (scheme base) (scheme inexact) (scheme write) (scheme process-context))

(define-record-type <vec> (vec x y z) vec? (x vx) (y vy) (z vz))

(define (v+ a b) (vec (+ (vx a) (vx b)) (+ (vy a) (vy b)) (+ (vz a) (vz b))))
(define (v- a b) (vec (- (vx a) (vx b)) (- (vy a) (vy b)) (- (vz a) (vz b))))
(define (scale k a) (vec (* k (vx a)) (* k (vy a)) (* k (vz a))))
(define (dot a b) (+ (* (vx a) (vx b)) (* (vy a) (vy b)) (* (vz a) (vz b))))
(define (norm a) (sqrt (dot a a)))

(define-record-type <body> (make-body position velocity mass) body?
  (position position set-position!) (velocity velocity set-velocity!) (mass mass))

;; The units are the astronomical unit and the year, and the constant of gravity is 1.
(define solar-mass (* 4 (square 3.141592653589793)))

(define (planet position daily-velocity share-of-sun)
  (make-body position (scale 365.24 daily-velocity) (* share-of-sun solar-mass)))

(define planets
  (list (planet (vec 4.841431 -1.160320 -0.103622) (vec 0.001660 0.007699 -0.000069) 9.548e-4)
        (planet (vec 8.343367 4.124799 -0.403523) (vec -0.002767 0.004999 0.000023) 2.859e-4)
        (planet (vec 12.89437 -15.11115 -0.223308) (vec 0.002965 0.002378 -0.000030) 4.366e-5)
        (planet (vec 15.37970 -25.91931 0.179259) (vec 0.002681 0.001628 -0.000095) 5.151e-5)))

(define (momentum bodies)
  (do ((rest bodies (cdr rest))
       (sum (vec 0.0 0.0 0.0) (v+ sum (scale (mass (car rest)) (velocity (car rest))))))
      ((null? rest) sum)))

;; The Sun moves so that the system as a whole stays still.
(define bodies
  (cons (make-body (vec 0.0 0.0 0.0) (scale (/ -1 solar-mass) (momentum planets)) solar-mass)
        planets))

(define (for-each-pair visit items)
  (unless (null? items)
    (for-each (lambda (other) (visit (car items) other)) (cdr items))
    (for-each-pair visit (cdr items))))

(define (advance! bodies time)
  (for-each-pair (lambda (a b)
                   (let* ((offset (v- (position a) (position b)))
                          (distance (norm offset))
                          (pull (/ time (* distance distance distance))))
                     (set-velocity! a (v- (velocity a) (scale (* pull (mass b)) offset)))
                     (set-velocity! b (v+ (velocity b) (scale (* pull (mass a)) offset)))))
                 bodies)
  (for-each (lambda (body) (set-position! body (v+ (position body) (scale time (velocity body)))))
            bodies))

(define (energy bodies)
  (let ((total 0))
    (for-each (lambda (body)
                (set! total (+ total (* 0.5 (mass body) (dot (velocity body) (velocity body))))))
              bodies)
    (for-each-pair (lambda (a b)
                     (let ((distance (norm (v- (position a) (position b)))))
                       (set! total (- total (/ (* (mass a) (mass b)) distance)))))
                   bodies)
    total))

(define (report)
  (display (exact (round (* 1e12 (energy bodies)))))
  (newline))

(report)
(do ((steps (string->number (cadr (command-line))) (- steps 1))) ((= steps 0))
  (advance! bodies 0.01))
(report)
