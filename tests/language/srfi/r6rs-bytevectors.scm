(import (except (scheme base) bytevector-copy!) (scheme write) (srfi 1) (scheme bytevector))
(include "../syntax/support/show.scm" "support/model.scm")

;; Reading gives what the digits in base 256 say, and writing that back gives the same bytes.
(define (check-accessors size signed? ref store!)
  (for-each
   (lambda (order)
     (let* ((digits (list-tabulate size (lambda (index) (below 256))))
            (bytes (u8-list->bytevector (cons 0 (if (eq? order 'big) digits (reverse digits)))))
            (copy (make-bytevector (+ size 1) 0))
            (number (- (fold (lambda (digit sum) (+ digit (* 256 sum))) 0 digits)
                       (if (and signed? (> (car digits) 127)) (expt 256 size) 0))))
       (store! copy 1 number order)
       (agree size (list (ref bytes 1 order) copy) (list number bytes))))
   '(big little big little big little)))

(check-accessors 2 #f bytevector-u16-ref bytevector-u16-set!)
(check-accessors 4 #t bytevector-s32-ref bytevector-s32-set!)
(check-accessors 8 #f bytevector-u64-ref bytevector-u64-set!)
(check-accessors 8 #t bytevector-s64-ref bytevector-s64-set!)
(do ((size 1 (+ size 1))) ((= size 12))
  (check-accessors size #t
                   (lambda (bytes at order) (bytevector-sint-ref bytes at order size))
                   (lambda (bytes at number order) (bytevector-sint-set! bytes at number order size))))

(define bytes (make-bytevector 8 -1))
(bytevector-ieee-single-set! bytes 0 3/2 (endianness big))
(bytevector-copy! bytes 0 bytes 5 2)
(show bytes (bytevector-s8-ref bytes 1) (bytevector->uint-list bytes 'little 4)
      (bytevector-ieee-double-ref #u8(0 0 0 0 0 0 4 192) 0 'little))
; expect: (#u8(63 192 0 0 255 63 192 255) -64 (49215 4290789375) -2.5)

;; A byte order mark overrides the argument, and what is ill-formed is replaced.
(define (codes string) (map char->integer (string->list string)))
(show (string->utf16 "a\x1F600;") (string->utf32 "a" 'little)
      (codes (utf16->string #u8(255 254 61 216 0 222 0 216 97 0 1) 'big))
      (codes (utf32->string #u8(0 0 254 255 0 17 0 0) 'big #t)))
; expect: (#u8(0 97 216 61 222 0) #u8(97 0 0 0) (128512 65533 97 65533) (65279 65533))

(show-error (bytevector-u32-native-ref bytes 5))
; expect: bytevector-u32-native-ref: argument 2 must be an index in range, got 5
(show-error (bytevector-u16-set! bytes 0 65536 'big))
; expect: bytevector-u16-set!: argument 3 must be an unsigned 16-bit integer, got 65536
(show-error (bytevector-u16-ref bytes 0 'middle))
; expect: bytevector-u16-ref: argument 3 must be big or little, got middle
(show-error (uint-list->bytevector '(256) 'big 1))
; expect: uint-list->bytevector: argument 1 must be an integer that fits in the size, got 256
