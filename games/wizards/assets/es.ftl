language-name = Español
title = Sombreros a medianoche
    .motto = Un duelo de jardín para dos a ocho magos

## Menús

continue = Continuar
new-duel = Nuevo duelo
help = Cómo jugar
options = Opciones
done = Listo
next = Siguiente
back = Volver
begin = Empezar
wizards = Magos
seat =
    .person = Persona
    .novice = Bot fácil
    .master = Bot difícil
replaces-save = Esto sustituye tu duelo guardado.
language = Idioma
music = Música
effects = Sonidos
fullscreen = Pantalla completa
pace = Ritmo
    .calm = Tranquilo
    .brisk = Ágil
    .swift = Veloz
paused = Pausa
resume = Seguir
to-title = Ir al inicio
saved = Tu duelo está guardado.
cannot-save = Este dispositivo no puede guardar tu duelo.
victory = ¡Victoria!
defeat = Derrota
winner = { $name } lleva el último sombrero del jardín.
rematch = Revancha
watch = Ver el final
loading = Cargando…
loading-failed = No se pudo cargar el jardín
retry = Reintentar

## Preguntas

dismount = ¿Desmontar?
    .yes = Bajarse
    .no = Cabalgar
ride = ¿Montar?
    .yes = Subirse
    .no = Elegirla
skip-spell = ¿Sin hechizo?
    .yes = Acabar
    .no = Volver

## El duelo

turn = Turno de { $name }
out = ¡{ $name } queda fuera!
midnight =
    ¡Medianoche!
    El fuego avanza.
clock = { $hour }:{ NUMBER($minute, minimumIntegerDigits: 2) } · { $rounds ->
    [0] El fuego avanza
    [one] Falta una ronda para las 12
   *[other] { $rounds } rondas para las 12
}
end-turn = Acabar turno
miss = Fallo
fizzle =
    ¡Chasco!
    Suerte +{ $luck }%
prompt =
    .cast-or-move = Elige una carta, una casilla azul para moverte o una roja para atacar.
    .move = Elige una casilla azul para moverte o una roja para atacar.
    .cast = Elige una carta o acaba el turno.
    .aim = Elige una casilla dorada.
    .confirm = Pulsa para lanzarlo aquí.
    .has-cast = Solo puedes lanzar un hechizo por turno.
    .no-target = Este hechizo no tiene objetivos a su alcance.
    .threat = En su turno podría atacar las casillas marcadas.
    .computer = Juega { $name }…

## Piezas y hechizos

wizard = Mago
    .about = Lanza un hechizo por turno. Sin corazones, queda fuera con todas sus criaturas.
goose = Ganso gruñón
    .about = De paso ligero y siempre de mal humor.
quillhog = Erizo arquero
    .about = Dispara púas a todo lo que ve.
moth = Polilla lunar
    .about = Vuela sobre todo, y es muy difícil acertarle.
puffcap = Seta soplona
    .about = No se mueve, pero escupe sus esporas muy lejos.
badger = Don Tejón
    .about = Un caballero robusto con una pala pesada.
snail = Caracol de guerra
    .about = Una montura: lleva a tu mago hasta él, y su concha recibirá los golpes.
hare = Liebre de silla
    .about = Una montura veloz y esquiva. Lleva a tu mago hasta ella para montar.
owl = Búho nocturno
    .about = Una montura que vuela y araña. Lleva a tu mago hasta él para montar.
drake = Dragón tetera
    .about = Escalda de lejos con un chorro de vapor. Solo sale una vez.
hedge = Seto
    .about = Bloquea el paso y la vista hasta que lo talan o se quema.
    .spell = Levanta un muro de tres setos que bloquean el paso y la vista.
stone = Menhir
    .about = Bloquea el paso y la vista. Se puede sobrevolar.
foxfire = Fuego fatuo
    .about = Se extiende cada ronda. Frena a quien camina y quema a quien acaba el turno en él.
dart = Dardo estelar
    .about = Golpea a un rival que tu mago pueda ver. No se puede esquivar.
cocoa = Cacao caliente
    .about = Devuelve corazones a tu mago o a una criatura.
hopscotch = Rayuela
    .about = Lleva a tu mago a cualquier casilla libre a su alcance, sin obstáculos.
hat-trick = Cambiazo
    .about = Pone tu sombrero a una criatura rival y la hace tuya. Solo sale una vez.
moonfall = Lunazo
    .about = La luna cae sobre nueve casillas sin dañar a los tuyos. Solo sale una vez.

## Cómo jugar

goal = Gana el último sombrero
    .turn = En tu turno, lanza un hechizo, y mueve y ataca con cada pieza, en el orden que quieras.
    .out = Un mago que pierde todos sus corazones queda fuera, y con él todas sus criaturas.
    .midnight = El reloj corre con cada ronda. A medianoche, el fuego avanza desde el borde.
spells = Hechizos
    .odds = Cada carta indica su probabilidad. Si falla, la conservas y tu suerte mejora.
    .sleep = Una criatura nueva lleva tu sombrero, y duerme hasta que llega tu próximo turno.
    .mounts = Lleva a tu mago hasta una montura para montar. Para bajar, mueve una sola casilla.
fights = Combates
    .numbers = El corazón es la salud; la bota, los pasos; el destello, el daño, y la diana, el alcance.
    .odds = Un aliado junto al objetivo ayuda a acertar. Menhires y setos paran los disparos.
    .threats = Señala a un rival que esté fuera de tu alcance para ver qué casillas amenaza.
controls = Controles
    .cursor = Haz clic o toca. O mueve el cursor con las flechas o la cruceta, y elige con Intro o A.
    .next = Q o LB toma otra pieza, y E o RB, otra carta. Esc o B suelta la carta.
    .others = T o Y acaba el turno. P o Start abre el menú. El duelo se guarda mientras juegas.
