title: 'Chaînes de Markov : probabilités inconnues'
description: Matrices, valeurs propres et états stables en fonction de p, et la valeur de p qui atteint un objectif
questions:
  Free throws:
    title: Lancers francs
    states: [Réussi, Manqué]
    subject: la joueuse
    step: lancer
    phrases:
      Réussi: marque | marquent | marque
      Manqué: échoue | échouent | échoue
    context: Une basketteuse enchaîne les lancers francs. Après un lancer réussi, la probabilité de réussir le suivant
      est {move(Réussi, Réussi)}. Après un lancer manqué, elle vaut $p$.
    prompts:
      ? Find the least value of $p$ for which the player scores with at least {percent(target)} of throws in the
        long run.
      : Trouvez la plus petite valeur de $p$ pour laquelle la joueuse réussit, à long terme, au moins {percent(target)}
        de ses lancers.

  Ticket machine:
    title: Distributeur de billets
    context: Le distributeur de billets d’une gare est contrôlé chaque matin.
    subject: le distributeur
    step: jour
    initially: Lundi
    states: [Marche, Bloqué]
    phrases:
      Marche: fonctionne | fonctionnent | fonctionne
      Bloqué: est bloqué | sont bloqués | soit bloqué
    prompts:
      Find, in terms of $p$, the probability that the machine is working on Wednesday.: Trouvez, en fonction de
        $p$, la probabilité que le distributeur fonctionne mercredi.
      This probability is {state(2, Working)}. Find the value of $p$.: Cette probabilité vaut {state(2, Marche)}.
        Trouvez la valeur de $p$.

  Two-way switch:
    title: Interrupteur
    context: Le contact d’un capteur est ouvert ou fermé, et peut basculer une fois par seconde.
    subject: le contact
    step: seconde
    states: [Ouvert, Fermé]
    phrases:
      Ouvert: est ouvert | sont ouverts | soit ouvert
      Fermé: est fermé | sont fermés | soit fermé
    prompts:
      Hence {task}: À l’aide de ce qui précède, {task}

  Phone networks:
    title: Opérateurs de téléphonie
    context: Chaque année, chaque client reste chez l’un des trois opérateurs de téléphonie ou passe chez un autre.
    subject: un client
    step: an
    states: [Aria, Brise, Carillon]
    phrases:
      Aria: est chez Aria | sont chez Aria | soit chez Aria
      Brise: est chez Brise | sont chez Brise | soit chez Brise
      Carillon: est chez Carillon | sont chez Carillon | soit chez Carillon
    prompts:
      State what $p$ represents.: Dites ce que représente $p$.
      The probability that a customer who is with Chime changes to Aria the next year.: La probabilité qu’un client
        de Carillon passe chez Aria l’année suivante.
      ? Find the least whole percentage for $p$ that gives Aria more than {percent(target)} of the customers in
        the long run.
      : Trouvez le plus petit pourcentage entier $p$ qui donne à Aria, à long terme, plus de {percent(target)} des
        clients.
