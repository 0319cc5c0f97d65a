;; SRFI 4, numeric vectors. Nearly all of it is primitives (src/primitives/numeric_vectors.def).
(define-library (srfi 4)
  (import (smelt primitives) (smelt private syntax)
          (only (smelt private ranges) range-of))
  (export
   u8vector? make-u8vector u8vector u8vector-length u8vector-ref u8vector-set!
   u8vector->list list->u8vector
   s8vector? make-s8vector s8vector s8vector-length s8vector-ref s8vector-set!
   s8vector->list list->s8vector
   u16vector? make-u16vector u16vector u16vector-length u16vector-ref u16vector-set!
   u16vector->list list->u16vector
   s16vector? make-s16vector s16vector s16vector-length s16vector-ref s16vector-set!
   s16vector->list list->s16vector
   u32vector? make-u32vector u32vector u32vector-length u32vector-ref u32vector-set!
   u32vector->list list->u32vector
   s32vector? make-s32vector s32vector s32vector-length s32vector-ref s32vector-set!
   s32vector->list list->s32vector
   u64vector? make-u64vector u64vector u64vector-length u64vector-ref u64vector-set!
   u64vector->list list->u64vector
   s64vector? make-s64vector s64vector s64vector-length s64vector-ref s64vector-set!
   s64vector->list list->s64vector
   f32vector? make-f32vector f32vector f32vector-length f32vector-ref f32vector-set!
   f32vector->list list->f32vector
   f64vector? make-f64vector f64vector f64vector-length f64vector-ref f64vector-set!
   f64vector->list list->f64vector)
  (begin
    (define-syntax with-default-fill
      (syntax-rules ()
        ((_ make) (case-lambda ((length fill) (make length fill)) ((length) (make length 0))))))

    (define make-u8vector (with-default-fill %make-u8vector))
    (define make-s8vector (with-default-fill %make-s8vector))
    (define make-u16vector (with-default-fill %make-u16vector))
    (define make-s16vector (with-default-fill %make-s16vector))
    (define make-u32vector (with-default-fill %make-u32vector))
    (define make-s32vector (with-default-fill %make-s32vector))
    (define make-u64vector (with-default-fill %make-u64vector))
    (define make-s64vector (with-default-fill %make-s64vector))
    (define make-f32vector (with-default-fill %make-f32vector))
    (define make-f64vector (with-default-fill %make-f64vector))

    ;; For a flonum, the optimizer removes both the test and the conversion.
    (define-syntax converting
      (syntax-rules ()
        ((_ operation store!)
         (lambda (vector index number)
           (if (real? number)
               (store! vector index (inexact number))
               (%fail-argument operation 3 "a real number" number))))))

    (define f32vector-set! (converting 'f32vector-set! %f32vector-set!))
    (define f64vector-set! (converting 'f64vector-set! %f64vector-set!))

    ;; SRFI 160 adds a range.
    (define-syntax lister
      (syntax-rules ()
        ((_ name whole length ref)
         (case-lambda
           ((vector) (whole vector))
           ((vector . range)
            (let-values (((start end) (range-of 'name 2 range (length vector))))
              (do ((index (%- end 1) (%- index 1)) (result '() (cons (ref vector index) result)))
                  ((%< index start) result))))))))

    (define u8vector->list (lister u8vector->list %u8vector->list u8vector-length u8vector-ref))
    (define s8vector->list (lister s8vector->list %s8vector->list s8vector-length s8vector-ref))
    (define u16vector->list
      (lister u16vector->list %u16vector->list u16vector-length u16vector-ref))
    (define s16vector->list
      (lister s16vector->list %s16vector->list s16vector-length s16vector-ref))
    (define u32vector->list
      (lister u32vector->list %u32vector->list u32vector-length u32vector-ref))
    (define s32vector->list
      (lister s32vector->list %s32vector->list s32vector-length s32vector-ref))
    (define u64vector->list
      (lister u64vector->list %u64vector->list u64vector-length u64vector-ref))
    (define s64vector->list
      (lister s64vector->list %s64vector->list s64vector-length s64vector-ref))
    (define f32vector->list
      (lister f32vector->list %f32vector->list f32vector-length f32vector-ref))
    (define f64vector->list
      (lister f64vector->list %f64vector->list f64vector-length f64vector-ref))))
