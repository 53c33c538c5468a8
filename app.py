from plaviz.ui import router

router.main()
