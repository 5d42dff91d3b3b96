title: 'Cadenas de Markov: probabilidades desconocidas'
description: Matrices, valores propios y estados estables en función de p, y el valor de p que alcanza un objetivo
questions:
  Free throws:
    title: Tiros libres
    states: [Canasta, Fallo]
    subject: la jugadora
    step: tiro
    phrases:
      Canasta: encesta | encestan | enceste
      Fallo: falla | fallan | falle
    context: Una jugadora de baloncesto lanza un tiro libre tras otro. Después de una canasta, la probabilidad de
      encestar el tiro siguiente es {move(Canasta, Canasta)}. Después de un fallo, es $p$.
    prompts:
      ? Find the least value of $p$ for which the player scores with at least {percent(target)} of throws in the
        long run.
      : Halle el menor valor de $p$ con el que, a largo plazo, la jugadora encesta al menos el {percent(target)}
        de los tiros.

  Ticket machine:
    title: Máquina de billetes
    context: La máquina de billetes de una estación se revisa cada mañana.
    subject: la máquina
    step: día
    initially: El lunes
    states: [Operativa, Atascada]
    phrases:
      Operativa: funciona | funcionan | funcione
      Atascada: está atascada | están atascadas | esté atascada
    prompts:
      Find, in terms of $p$, the probability that the machine is working on Wednesday.: Halle, en función de $p$,
        la probabilidad de que la máquina funcione el miércoles.
      This probability is {state(2, Working)}. Find the value of $p$.: Esta probabilidad es {state(2, Operativa)}.
        Halle el valor de $p$.

  Two-way switch:
    title: Interruptor
    context: El interruptor de un sensor está abierto o cerrado, y puede cambiar una vez por segundo.
    subject: el interruptor
    step: segundo
    states: [Abierto, Cerrado]
    phrases:
      Abierto: está abierto | están abiertos | esté abierto
      Cerrado: está cerrado | están cerrados | esté cerrado
    prompts:
      Hence {task}: A partir de lo anterior, {task}

  Phone networks:
    title: Operadores de telefonía
    context: Cada año, cada cliente sigue con uno de tres operadores de telefonía o se cambia a otro.
    subject: un cliente
    step: año
    states: [Aria, Brisa, Carillón]
    phrases:
      Aria: está con Aria | están con Aria | esté con Aria
      Brisa: está con Brisa | están con Brisa | esté con Brisa
      Carillón: está con Carillón | están con Carillón | esté con Carillón
    prompts:
      State what $p$ represents.: Indique qué representa $p$.
      The probability that a customer who is with Chime changes to Aria the next year.: La probabilidad de que un
        cliente de Carillón se cambie a Aria al año siguiente.
      ? Find the least whole percentage for $p$ that gives Aria more than {percent(target)} of the customers in
        the long run.
      : Halle el menor porcentaje entero para $p$ con el que Aria tiene a largo plazo más del {percent(target)}
        de los clientes.
