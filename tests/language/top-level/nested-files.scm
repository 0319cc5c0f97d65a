;; A path that leads nowhere from the usual folder is tried from those that other systems use.
(import (scheme base) (scheme write) (support parts whole))
(write (list from-library-folder (from-macro-folder))) ; expect: (library-folder macro-folder)
