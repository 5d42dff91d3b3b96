title: 'Cadenas de Markov: valores en contexto'
description: Ingresos, variaciones porcentuales, demostrar y explicar, y una pregunta larga de modelización
questions:
  Cinema club:
    title: Cineclub
    states: [Básico, Oro]
    subject: un socio
    step: mes
    context: Un cineclub tiene {state(0, Básico)} socios con abono Básico y {state(0, Oro)} con abono Oro. Cada
      mes, el {percent(move(Básico, Oro))} de los socios con abono Básico se pasa al Oro, y el {percent(move(Oro,
      Básico))} de los socios con abono Oro se pasa al Básico. No hay altas ni bajas.
    prompts:
      Gold membership costs {fee} euros a month. Find the expected monthly income from it after 3 months.: El abono
        Oro cuesta {fee} euros al mes. Halle los ingresos mensuales esperados por este abono al cabo de 3 meses.
      You used the number of Gold members at the start. First find the number after 3 months.: Ha usado el número
        inicial de socios con abono Oro. Halle primero el número al cabo de 3 meses.
      Give one reason why this model may not hold for several years.: Dé una razón por la que este modelo podría
        no ser válido durante varios años.
      People will join and leave, and the percentages who change are unlikely to stay the same.: Habrá altas y bajas,
        y es poco probable que los porcentajes de cambio se mantengan.

  School lunches:
    title: Comedor escolar
    context: Cada día, cada alumno de un colegio come un plato caliente, una ensalada o un bocadillo.
    subject: un alumno
    step: día
    later: al día siguiente
    initially: El lunes
    states: [Caliente, Ensalada, Bocadillo]
    phrases:
      Caliente: come un plato caliente | comen un plato caliente | coma un plato caliente
      Ensalada: come una ensalada | comen una ensalada | coma una ensalada
      Bocadillo: come un bocadillo | comen un bocadillo | coma un bocadillo
    prompts:
      Find the expected number of pupils who have the same kind of lunch on Tuesday as on Monday.: Halle el número
        esperado de alumnos que el martes toman el mismo tipo de comida que el lunes.
      ? The kitchen makes the hot meals and the salads. Find how many lunches it should expect to make on Thursday.
      : La cocina prepara los platos calientes y las ensaladas. Halle cuántas comidas se espera que prepare el jueves.

  Morning swim:
    title: Natación por la mañana
    states: [Nada, Descansa]
    let:
      day | n: [miércoles | 2, jueves | 3, viernes | 4]
    subject: '{name}'
    step: día
    context: Cada mañana, {name} nada o descansa. Si un día nada, la probabilidad de que nade al día siguiente es
      {move(Nada, Nada)}. Si descansa, es {move(Descansa, Nada)}. El lunes, {name} nada.
    prompts:
      Find the probability that {name} rests on {day}.: Halle la probabilidad de que {name} descanse el {day}.
      Find the probability that {name} swims on {day} and rests on the day after.: Halle la probabilidad de que
        {name} nade el {day} y descanse al día siguiente.
      The two mornings are not independent. Multiply by the probability of a rest after a swim.: Las dos mañanas
        no son independientes. Multiplique por la probabilidad de descansar después de nadar.

  Heating:
    title: Calefacción
    context: Cada vivienda de una ciudad se calienta con gas o con electricidad.
    subject: una vivienda
    step: año
    later: al año siguiente
    initially: Este año
    states: [Gas, Electricidad]
    phrases:
      Gas: usa gas | usan gas | use gas
      Electricidad: usa electricidad | usan electricidad | use electricidad
    prompts:
      Find the percentage decrease in the number of homes that use gas over these {n} years.: Halle la disminución
        porcentual del número de viviendas que usan gas en estos {n} años.
      What does the model predict in the long run?: ¿Qué predice el modelo a largo plazo?
      Some homes use gas, but most use electricity.: Algunas viviendas usan gas, pero la mayoría usa electricidad.
      Compare the two entries of the steady state.: Compare los dos elementos del estado estable.
      Some homes use electricity, but most use gas.: Algunas viviendas usan electricidad, pero la mayoría usa gas.
      No home uses gas.: Ninguna vivienda usa gas.
      Some homes change to gas every year, so their number never falls to zero.: Cada año algunas viviendas se pasan
        al gas, así que su número nunca llega a cero.
      No home changes its heating any more.: Ninguna vivienda cambia ya de calefacción.
      Homes still change at the steady state, but equal numbers go each way.: En el estado estable sigue habiendo
        cambios, pero tantos en un sentido como en el otro.

  Water pumps:
    title: Bombas de agua
    context: Una ONG mantiene las bombas de agua de una región y revisa cada una todos los meses.
    subject: una bomba
    step: mes
    later: al mes siguiente
    initially: En la primera revisión
    states: [Operativa, Averiada]
    phrases:
      Operativa: funciona | funcionan | funcione
      Averiada: está averiada | están averiadas | esté averiada
    prompts:
      ? Show that, in the long run, the probability that a pump is faulty is {sf(steady(Faulty), 3)}, correct to
        3 significant figures.
      : Muestre que, a largo plazo, la probabilidad de que una bomba esté averiada es {sf(steady(Averiada), 3)},
        con 3 cifras significativas.
      ? Let $x$ be this probability. As many pumps are mended as become faulty, so ${move(Faulty, Working)} x =
        {move(Working, Faulty)} (1 - x)$. This gives $x = {fraction(steady(Faulty))} \approx {sf(steady(Faulty),
        5)}$.
      : Sea $x$ esta probabilidad. Se reparan tantas bombas como se averían, así que ${move(Averiada, Operativa)}
        x = {move(Operativa, Averiada)} (1 - x)$. De aquí, $x = {fraction(steady(Averiada))} \approx {sf(steady(Averiada),
        5)}$.
      Sets up a steady-state equation, or uses a high power of the matrix: Plantea una ecuación del estado estable,
        o usa una potencia alta de la matriz
      Reaches {fraction(steady(Faulty))} or {sf(steady(Faulty), 4)} before rounding: Llega a {fraction(steady(Averiada))}
        o a {sf(steady(Averiada), 4)} antes de redondear
      ? Each faulty pump costs {cost} dollars a month, which comes out of a monthly budget of {budget} dollars.
        Find how much of the budget is expected to be left each month, in the long run.
      : Cada bomba averiada cuesta {cost} dólares al mes, que salen de un presupuesto mensual de {budget} dólares.
        Halle cuánto se espera que sobre del presupuesto cada mes, a largo plazo.

  Two bakeries:
    title: Dos panaderías
    states: [Molino, Horno]
    subject: una familia
    step: semana
    phrases:
      Molino: compra en el Molino | compran en el Molino | compre en el Molino
      Horno: compra en el Horno | compran en el Horno | compre en el Horno
    context: Cada semana, cada familia de un pueblo compra el pan en una de sus dos panaderías, el Molino y el Horno.
      Esta semana, {state(0, Molino)} familias van al Molino y {state(0, Horno)} van al Horno. Cada semana, el {percent(move(Molino,
      Horno))} de los clientes del Molino se pasa al Horno, y el {percent(move(Horno, Molino))} de los clientes
      del Horno se pasa al Molino.
    prompts:
      ? After {n} weeks, the Mill begins to deliver. From then on, {percent(better)} of the Oven’s customers change
        to the Mill each week. The percentage who leave the Mill stays the same.
      : Al cabo de {n} semanas, el Molino empieza a repartir a domicilio. Desde entonces, cada semana se pasa al
        Molino el {percent(better)} de los clientes del Horno. El porcentaje que deja el Molino no cambia.
      Hence {task}: A partir de lo anterior, {task}
      ? Each household spends {spend} euros a week on bread. Find the Mill’s expected weekly income after {n} weeks.
      : Cada familia gasta {spend} euros a la semana en pan. Halle los ingresos semanales esperados del Molino al
        cabo de {n} semanas.
      Find how much the deliveries add to the Mill’s expected weekly income in the long run.: Halle cuánto aumentan
        a largo plazo, gracias al reparto, los ingresos semanales esperados del Molino.
      State one assumption of the model that may be unrealistic.: Indique una hipótesis del modelo que podría ser
        poco realista.
      ? The number of households never changes, or a household’s choice depends only on its choice the week before.
      : El número de familias no cambia nunca, o la elección de una familia solo depende de su elección de la semana
        anterior.
