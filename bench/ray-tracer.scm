;; Traces spheres over a chequered floor, with shadows and reflections. Every vector is a record.
;; arguments: 700
;; interpreted arguments: 300
;; peer: peers/twins/ray-tracer.c -O2 -lm
(import (scheme base) (scheme inexact) (scheme write) (scheme process-context))

(define-record-type <vec> (vec x y z) vec? (x vx) (y vy) (z vz))

(define (v+ a b) (vec (+ (vx a) (vx b)) (+ (vy a) (vy b)) (+ (vz a) (vz b))))
(define (v- a b) (vec (- (vx a) (vx b)) (- (vy a) (vy b)) (- (vz a) (vz b))))
(define (v* a b) (vec (* (vx a) (vx b)) (* (vy a) (vy b)) (* (vz a) (vz b))))
(define (scale k a) (vec (* k (vx a)) (* k (vy a)) (* k (vz a))))
(define (dot a b) (+ (* (vx a) (vx b)) (* (vy a) (vy b)) (* (vz a) (vz b))))
(define (unit a) (scale (/ 1.0 (sqrt (dot a a))) a))

(define-record-type <ray> (make-ray origin direction) ray?
  (origin ray-origin) (direction ray-direction))
(define-record-type <sphere> (make-sphere centre radius colour shine) sphere?
  (centre sphere-centre) (radius sphere-radius) (colour sphere-colour) (shine sphere-shine))
(define-record-type <ground> (make-ground height) ground? (height ground-height))
(define-record-type <light> (make-light position colour) light?
  (position light-position) (colour light-colour))
(define-record-type <hit> (make-hit shape distance) hit? (shape hit-shape) (distance hit-distance))

(define epsilon 1e-6)

(define (distance-to shape ray)
  (if (sphere? shape)
      (let* ((offset (v- (sphere-centre shape) (ray-origin ray)))
             (along (dot offset (ray-direction ray)))
             (discriminant (- (square (sphere-radius shape))
                              (- (dot offset offset) (square along)))))
        (and (positive? discriminant) (- along (sqrt discriminant))))
      (let ((slope (vy (ray-direction ray))))
        (and (negative? slope) (/ (- (ground-height shape) (vy (ray-origin ray))) slope)))))

(define (nearest-hit ray shapes)
  (let loop ((shapes shapes) (best #f))
    (if (null? shapes)
        best
        (let ((distance (distance-to (car shapes) ray)))
          (loop (cdr shapes)
                (if (and distance
                         (> distance epsilon)
                         (or (not best) (< distance (hit-distance best))))
                    (make-hit (car shapes) distance)
                    best))))))

;; The normal, the colour and the shine.
(define (surface shape point)
  (cond ((sphere? shape)
         (values (unit (v- point (sphere-centre shape)))
                 (sphere-colour shape)
                 (sphere-shine shape)))
        ((even? (exact (+ (floor (vx point)) (floor (vz point)))))
         (values (vec 0.0 1.0 0.0) (vec 0.9 0.9 0.9) 0.2))
        (else (values (vec 0.0 1.0 0.0) (vec 0.1 0.1 0.2) 0.4))))

(define scene
  (cons (make-ground -1.0)
        (map (lambda (i)
               (make-sphere (vec (* 1.3 (- i 3)) (* 0.25 (modulo i 3)) (+ 5.0 (modulo (* i 5) 4)))
                            (+ 0.5 (* 0.06 i))
                            (vec (/ i 7.0) 0.5 (- 1.0 (/ i 7.0)))
                            (* 0.1 (+ i 1))))
             '(0 1 2 3 4 5 6))))

(define lights
  (list (make-light (vec -6.0 8.0 0.0) (vec 0.7 0.6 0.5))
        (make-light (vec 5.0 5.0 2.0) (vec 0.3 0.4 0.5))))

(define (illumination point normal)
  (do ((lights lights (cdr lights))
       (sum (vec 0.1 0.1 0.1)
            (let* ((toward (unit (v- (light-position (car lights)) point)))
                   (strength (dot toward normal)))
              (if (and (> strength 0) (not (nearest-hit (make-ray point toward) scene)))
                  (v+ sum (scale strength (light-colour (car lights))))
                  sum))))
      ((null? lights) sum)))

(define (trace ray bounces)
  (let ((hit (nearest-hit ray scene)) (direction (ray-direction ray)))
    (if hit
        (let*-values (((point) (v+ (ray-origin ray) (scale (hit-distance hit) direction)))
                      ((normal colour shine) (surface (hit-shape hit) point))
                      ((matte) (v* colour (illumination point normal))))
          (if (zero? bounces)
              matte
              (let ((mirrored (v- direction (scale (* 2 (dot direction normal)) normal))))
                (v+ (scale (- 1 shine) matte)
                    (scale shine (trace (make-ray point mirrored) (- bounces 1)))))))
        (scale (- 1.0 (abs (vy direction))) (vec 0.5 0.7 1.0)))))

(define (render size)
  (define image (make-bytevector (* 3 size size)))
  (define (store! index level)
    (bytevector-u8-set! image index (exact (round (* 255 (min 1.0 level))))))
  (do ((row 0 (+ row 1))) ((= row size) image)
    (do ((column 0 (+ column 1))) ((= column size))
      (let* ((direction (vec (- (/ (+ column 0.5) size) 0.5) (- 0.5 (/ (+ row 0.25) size)) 0.8))
             (colour (trace (make-ray (vec 0.0 0.5 0.0) (unit direction)) 4))
             (index (* 3 (+ column (* row size)))))
        (store! index (vx colour))
        (store! (+ index 1) (vy colour))
        (store! (+ index 2) (vz colour))))))

(let ((image (render (string->number (cadr (command-line))))))
  (do ((i 0 (+ i 1))
       (checksum 0 (modulo (+ (* checksum 257) (bytevector-u8-ref image i)) 1000000007)))
      ((= i (bytevector-length image)) (display checksum) (newline))))
