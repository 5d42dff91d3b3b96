title: 'Cadenas de Markov: recorridos y cambios'
description: Recorridos aleatorios en grafos y planos, una segunda matriz, y bajas
questions:
  Robot cleaner:
    title: Robot aspirador
    context: Un robot limpia las cuatro habitaciones de un piso.
    subject: el robot
    step: hora
    states: [A, B, C, D]
    phrases:
      A: está en la habitación A | están en la habitación A | esté en la habitación A
      B: está en la habitación B | están en la habitación B | esté en la habitación B
      C: está en la habitación C | están en la habitación C | esté en la habitación C
      D: está en la habitación D | están en la habitación D | esté en la habitación D

  Ant on a frame:
    title: Hormiga en una estructura
    context: Una hormiga camina por una estructura de alambres.
    subject: la hormiga
    step: minuto
    states: [P, Q, R, S, V]
    phrases:
      P: está en P | están en P | esté en P
      Q: está en Q | están en Q | esté en Q
      R: está en R | están en R | esté en R
      S: está en S | están en S | esté en S
      V: está en V | están en V | esté en V

  Way out:
    title: La salida
    context: Un erizo se ha metido en un cobertizo de tres salas.
    subject: el erizo
    step: minuto
    states: [A, B, C, Jardín]
    phrases:
      A: está en la sala A | están en la sala A | esté en la sala A
      B: está en la sala B | están en la sala B | esté en la sala B
      C: está en la sala C | están en la sala C | esté en la sala C
      Jardín: está en el jardín | están en el jardín | esté en el jardín

  Road charge:
    title: Peaje urbano
    context: Cada mes, cada trabajador de una ciudad elige entre el coche y el tranvía.
    subject: un trabajador
    step: mes
    later: al mes siguiente
    states: [Coche, Tranvía]
    phrases:
      Coche: va en coche | van en coche | vaya en coche
      Tranvía: va en tranvía | van en tranvía | vaya en tranvía
    prompts:
      After {n} months, the city begins to charge drivers.: Al cabo de {n} meses, la ciudad empieza a cobrar un
        peaje a los conductores.

  Two coatings:
    title: Dos pinturas
    context: Las planchas de acero de un puente se revisan cada año, y algunas se vuelven a pintar.
    subject: una plancha
    step: año
    states: [Intacta, Gastada, Oxidada]
    phrases:
      Intacta: está intacta | están intactas | esté intacta
      Gastada: está gastada | están gastadas | esté gastada
      Oxidada: está oxidada | están oxidadas | esté oxidada
    prompts:
      A better coating would make the panels wear more slowly.: Con una pintura mejor, las planchas se gastarían
        más despacio.
      Find how many fewer rusty panels there would be in the long run with the better coating.: Halle cuántas planchas
        oxidadas menos habría a largo plazo con la pintura mejor.

  Tree nursery:
    title: Vivero
    context: Un vivero clasifica sus árboles jóvenes por altura cada primavera.
    subject: un árbol
    step: año
    later: la primavera siguiente
    initially: Esta primavera
    states: [Pequeño, Mediano, Grande]
    phrases:
      Pequeño: es pequeño | son pequeños | sea pequeño
      Mediano: es mediano | son medianos | sea mediano
      Grande: es grande | son grandes | sea grande
