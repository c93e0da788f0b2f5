-shop = { $case ->
    [locative] Sadzie
   *[nominative] Sad
}
welcome = Witaj w { -shop(case: "locative") }!
basket = { $count ->
    [0] Twój koszyk jest pusty.
    [one] Masz jedno jabłko.
    [few] Masz { $count } jabłka.
   *[many] Masz { $count } jabłek.
}
price = Razem { NUMBER($euros, minimumFractionDigits: 2) } €.
help = W lewo i w prawo: jabłka. Spacja: język.
