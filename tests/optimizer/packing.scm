;; Characters that are gathered only to become a string are packed in words.
(import (scheme base) (scheme char) (support tools))

(define (gather items)
  (let loop ((rest items) (chars '()))
    (if (null? rest) (list->string (reverse chars)) (loop (cdr rest) (cons (car rest) chars)))))
(run gather '()) ; expect: ""
(run gather '(#\a #\x0 #\xff #\x1)) ; expect: "a\x0;ÿ\x1;"
; ir in gather has: %pack-older
; ir in gather lacks: \bcons\b

;; Every length up to beyond a short string, with no wide character and with one at each place.
(define (sample size wide-place)
  (let ((text (make-string size)))
    (do ((i 0 (+ i 1))) ((= i size) text)
      (string-set! text i (if (= i wide-place) #\x3bb (integer->char (modulo (* i 37) 256)))))))
(show (do ((size 0 (+ size 1))
           (wrong '() (do ((place -1 (+ place 1))
                           (wrong wrong (let ((text (sample size place)))
                                          (if (string=? text ((opaque gather) (string->list text)))
                                              wrong
                                              (cons (list size place) wrong)))))
                          ((= place size) wrong))))
          ((= size 135) wrong))) ; expect: ()

;; The error names the first element that is no character, even if that looks like a part of the
;; packed form.
(define (attempt items)
  (show (guard (problem (#t (cons (error-object-message problem) (error-object-irritants problem))))
          ((opaque gather) items))))
(attempt '(#\a 353 #\b 2)) ; expect: ("list->string: every element must be a character, got" 353)
(attempt '((#\a))) ; expect: ("list->string: every element must be a character, got" (#\a))

;; The list may be asked whether it is empty, and started again.
(define (words text)
  (let loop ((i 0) (chars '()) (found '()))
    (cond ((= i (string-length text))
           (reverse (if (pair? chars) (cons (list->string (reverse chars)) found) found)))
          ((char-alphabetic? (string-ref text i))
           (loop (+ i 1) (cons (string-ref text i) chars) found))
          ((null? chars) (loop (+ i 1) '() found))
          (else (loop (+ i 1) '() (cons (list->string (reverse chars)) found))))))
(run words " a  λ seventy eighteen") ; expect: ("a" "λ" "seventy" "eighteen")
; ir in words has: %packed-null\?
; ir in words has: %packed-pair\?

;; An earlier state is as good as it was.
(define (gather-from next)
  (let loop ((chars '()))
    (let ((c (next))) (if c (loop (cons c chars)) (list->string (reverse chars))))))
(define again #f)
(define source (string->list "abcdefgh*ij"))
(define (next)
  (cond ((null? source) #f)
        (else (let ((c (car source)))
                (set! source (cdr source))
                (if (char=? c #\*) (call/cc (lambda (k) (set! again k) c)) c)))))
(let ((text ((opaque gather-from) next)))
  (show text)
  (when (char=? (string-ref text 8) #\*) (again #\!)))
; expect: "abcdefgh*ij"
; expect: "abcdefgh!"
; ir in gather-from has: %pack-older

;; Near misses: the list is looked into, or it starts as one that comes from elsewhere.
(define (squeeze items)
  (let loop ((rest items) (chars '()))
    (cond ((null? rest) (list->string (reverse chars)))
          ((and (pair? chars) (eqv? (car rest) (car chars))) (loop (cdr rest) chars))
          (else (loop (cdr rest) (cons (car rest) chars))))))
(run squeeze '(#\a #\a #\b)) ; expect: "ab"
; ir in squeeze lacks: %pack

(define (extend items start)
  (do ((rest items (cdr rest)) (chars start (cons (car rest) chars)))
      ((null? rest) (list->string (reverse chars)))))
(run extend '(#\c) '(#\b #\a)) ; expect: "abc"
; ir in extend lacks: %pack
