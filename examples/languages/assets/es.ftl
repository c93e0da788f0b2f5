-shop = La Huerta
welcome = ¡Te damos la bienvenida a { -shop }!
basket = { $count ->
    [0] Tu cesta está vacía.
    [one] Tienes una manzana.
   *[other] Tienes { $count } manzanas.
}
price = Son { NUMBER($euros, minimumFractionDigits: 2) } €.
help = Izquierda y derecha: manzanas. Espacio: idioma.
