-shop = The Orchard
welcome = Welcome to { -shop }!
basket = { $count ->
    [0] Your basket is empty.
    [one] You have one apple.
   *[other] You have { $count } apples.
}
price = That makes { NUMBER($euros, minimumFractionDigits: 2) } €.
help = Left and right: apples. Space: language.
