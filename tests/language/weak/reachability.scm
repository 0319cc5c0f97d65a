;; Random graphs of strong references, ephemerons and guardians, against a model of what is alive.
(import (scheme base) (scheme write) (smelt weak) (srfi 1) (srfi 124) (srfi 132))
(include "../syntax/support/show.scm")
(include "../formats/support/random.scm")

;; The model calls the objects by number. A link is (owner key datum), and makes the owner hold an
;; ephemeron of the other two, or with no key, hold the datum itself. Only object 0 is held by the
;; program. The last few objects are symbols, which own nothing.
(define size 14)
(define owners 11)
(define (make-graph)
  (cons (several 40 (lambda () (list (random owners) (one-of #f (random size) (random size))
                                     (random size))))
        (delete-duplicates (several 3 (lambda () (random size))))))

(define (reachable links alive)
  (let ((link (find (lambda (link)
                      (and (memv (first link) alive)
                           (or (not (second link)) (memv (second link) alive))
                           (not (memv (third link) alive))))
                    links)))
    (if link (reachable links (cons (third link) alive)) alive)))

(define symbol-count 0)
(define (make-object number)
  (set! symbol-count (+ symbol-count 1))
  (cond ((>= number owners) (string->symbol (string-append "s" (number->string symbol-count))))
        ((odd? number) (list '()))
        ;; One in a while is too large to move.
        (else (make-vector (if (zero? (random 150)) 270000 (one-of 1 3 40)) '()))))
(define (held-by owner) (if (pair? owner) (car owner) (vector-ref owner 0)))
(define (hold! owner object)
  (let ((held (cons object (held-by owner))))
    (if (pair? owner) (set-car! owner held) (vector-set! owner 0 held))))

;; Gives the objects, a weak pair for each object, and one for each link's ephemeron. Collections on
;; the way make some parts old.
(define (build links guarded guardian)
  (let* ((objects (map make-object (iota size)))
         (object (lambda (number) (list-ref objects number)))
         (made (map (lambda (link)
                      (when (zero? (random 40)) (collect-garbage))
                      (let ((held (if (second link)
                                      (make-ephemeron (object (second link)) (object (third link)))
                                      (object (third link)))))
                        (hold! (object (first link)) held)
                        (weak-cons held link)))
                    links))
         (watched (map (lambda (object) (weak-cons object #f)) objects)))
    (for-each (lambda (number) (guardian (object number) (cons number (object number)))) guarded)
    (values objects watched (filter (lambda (pair) (second (weak-cdr pair))) made))))

(define (agrees? links alive watched ephemerons)
  (define (alive? number) (and (memv number alive) #t))
  (define (object number) (weak-car (list-ref watched number)))
  (and (equal? (map weak-pair-broken? watched) (map not (map alive? (iota size))))
       (every (lambda (pair)
                (let ((ephemeron (weak-car pair)) (link (weak-cdr pair)))
                  (cond ((not (alive? (first link))) (not ephemeron))
                        ((not (alive? (second link))) (ephemeron-broken? ephemeron))
                        (else (and (eq? (ephemeron-key ephemeron) (object (second link)))
                                   (eq? (ephemeron-datum ephemeron) (object (third link))))))))
              ephemerons)))

(define (drain guardian)
  (let ((object (guardian))) (if object (cons object (drain guardian)) '())))

(define garbage #f)

;; Minor collections come first in half the cases. They may miss a dead object that is old, and an
;; object that they save keeps others alive, so those cases have no guardians.
(define (holds? graph)
  (let* ((links (car graph))
         (minor? (one-of #t #f))
         (guarded (if minor? '() (cdr graph)))
         (guardian (make-guardian))
         (alive (reachable links '(0)))
         (due (lset-difference = guarded alive)))
    (let*-values (((objects watched ephemerons) (build links guarded guardian))
                  ((root) (car objects)))
      (if minor?
          (do ((count 0 (+ count 1))) ((= count 12)) (set! garbage (make-bytevector 50000)))
          (reference-barrier objects))
      (collect-garbage)
      (let* ((given (drain guardian))
             (right? (and (equal? (list-sort < (map car given)) (list-sort < due))
                          (agrees? links (reachable links (append guarded alive)) watched
                                   ephemerons))))
        (reference-barrier (list root given guardian))
        right?))))

(check-cases 300 make-graph holds?)
; expect: (300)
