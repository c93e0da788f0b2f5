title = La Huerta
language-name = Español
apples = { $count ->
    [0] Tu cesta está vacía.
    [one] Tienes una manzana.
   *[other] Tienes { $count } manzanas.
}
