title: 'Chaînes de Markov : valeurs en contexte'
description: Recettes, variations en pourcentage, démonstrations et explications, et un long problème de modélisation
questions:
  Cinema club:
    title: Ciné-club
    states: [Classique, Or]
    subject: un membre
    step: mois
    context: Un ciné-club compte {state(0, Classique)} membres en formule Classique et {state(0, Or)} en formule
      Or. Chaque mois, {percent(move(Classique, Or))} des membres en formule Classique passent à la formule Or,
      et {percent(move(Or, Classique))} des membres en formule Or passent à la formule Classique. Il n’y a ni arrivée
      ni départ.
    prompts:
      Gold membership costs {fee} euros a month. Find the expected monthly income from it after 3 months.: La formule
        Or coûte {fee} euros par mois. Trouvez la recette mensuelle attendue de cette formule au bout de 3 mois.
      You used the number of Gold members at the start. First find the number after 3 months.: Vous avez utilisé
        le nombre initial de membres en formule Or. Trouvez d’abord leur nombre au bout de 3 mois.
      Give one reason why this model may not hold for several years.: Donnez une raison pour laquelle ce modèle
        risque de ne pas rester valable plusieurs années.
      People will join and leave, and the percentages who change are unlikely to stay the same.: Il y aura des arrivées
        et des départs, et les pourcentages de changement ne resteront sans doute pas les mêmes.

  School lunches:
    title: Déjeuners au collège
    context: Chaque jour, chaque collégien prend un plat chaud, une salade ou un sandwich.
    subject: un collégien
    step: jour
    later: le lendemain
    initially: Lundi
    states: [Chaud, Salade, Sandwich]
    phrases:
      Chaud: prend un plat chaud | prennent un plat chaud | prenne un plat chaud
      Salade: prend une salade | prennent une salade | prenne une salade
      Sandwich: prend un sandwich | prennent un sandwich | prenne un sandwich
    prompts:
      Find the expected number of pupils who have the same kind of lunch on Tuesday as on Monday.: Trouvez le nombre
        attendu de collégiens qui prennent mardi le même type de déjeuner que lundi.
      ? The kitchen makes the hot meals and the salads. Find how many lunches it should expect to make on Thursday.
      : La cuisine prépare les plats chauds et les salades. Trouvez combien de déjeuners elle doit s’attendre à
        préparer jeudi.

  Morning swim:
    title: Natation du matin
    states: [Nage, Repos]
    let:
      day | n: [mercredi | 2, jeudi | 3, vendredi | 4]
    subject: '{name}'
    step: jour
    context: Chaque matin, {name} nage ou se repose. Après un matin de nage, la probabilité de nager le lendemain
      est {move(Nage, Nage)}. Après un matin de repos, elle est {move(Repos, Nage)}. Lundi, {name} nage.
    prompts:
      Find the probability that {name} rests on {day}.: Trouvez la probabilité que {name} se repose {day}.
      Find the probability that {name} swims on {day} and rests on the day after.: Trouvez la probabilité que {name}
        nage {day} et se repose le lendemain.
      The two mornings are not independent. Multiply by the probability of a rest after a swim.: Les deux matins
        ne sont pas indépendants. Multipliez par la probabilité de se reposer après avoir nagé.

  Heating:
    title: Chauffage
    context: Chaque logement d’une ville est chauffé au gaz ou à l’électricité.
    subject: un logement
    step: an
    later: l’année suivante
    initially: Cette année
    states: [Gaz, Électricité]
    phrases:
      Gaz: utilise le gaz | utilisent le gaz | utilise le gaz
      Électricité: utilise l’électricité | utilisent l’électricité | utilise l’électricité
    prompts:
      Find the percentage decrease in the number of homes that use gas over these {n} years.: Trouvez la baisse,
        en pourcentage, du nombre de logements qui utilisent le gaz sur ces {n} ans.
      What does the model predict in the long run?: Que prévoit le modèle à long terme ?
      Some homes use gas, but most use electricity.: Certains logements utilisent le gaz, mais la plupart utilisent
        l’électricité.
      Compare the two entries of the steady state.: Comparez les deux coefficients de l’état stable.
      Some homes use electricity, but most use gas.: Certains logements utilisent l’électricité, mais la plupart
        utilisent le gaz.
      No home uses gas.: Aucun logement n’utilise le gaz.
      Some homes change to gas every year, so their number never falls to zero.: Chaque année, des logements passent
        au gaz, donc leur nombre ne tombe jamais à zéro.
      No home changes its heating any more.: Plus aucun logement ne change de chauffage.
      Homes still change at the steady state, but equal numbers go each way.: À l’état stable, il y a encore des
        changements, mais autant dans un sens que dans l’autre.

  Water pumps:
    title: Pompes à eau
    context: Une association entretient les pompes à eau d’une région, et les inspecte toutes chaque mois.
    subject: une pompe
    step: mois
    later: le mois suivant
    initially: À la première inspection
    states: [Marche, Panne]
    phrases:
      Marche: fonctionne | fonctionnent | fonctionne
      Panne: est en panne | sont en panne | soit en panne
    prompts:
      ? Show that, in the long run, the probability that a pump is faulty is {sf(steady(Faulty), 3)}, correct to
        3 significant figures.
      : Montrez qu’à long terme la probabilité qu’une pompe soit en panne vaut {sf(steady(Panne), 3)}, avec 3 chiffres
        significatifs.
      ? Let $x$ be this probability. As many pumps are mended as become faulty, so ${move(Faulty, Working)} x =
        {move(Working, Faulty)} (1 - x)$. This gives $x = {fraction(steady(Faulty))} \approx {sf(steady(Faulty),
        5)}$.
      : Soit $x$ cette probabilité. Il y a autant de réparations que de pannes, donc ${move(Panne, Marche)} x =
        {move(Marche, Panne)} (1 - x)$. On obtient $x = {fraction(steady(Panne))} \approx {sf(steady(Panne), 5)}$.
      Sets up a steady-state equation, or uses a high power of the matrix: Pose une équation de l’état stable, ou
        utilise une grande puissance de la matrice
      Reaches {fraction(steady(Faulty))} or {sf(steady(Faulty), 4)} before rounding: Obtient {fraction(steady(Panne))}
        ou {sf(steady(Panne), 4)} avant d’arrondir
      ? Each faulty pump costs {cost} dollars a month, which comes out of a monthly budget of {budget} dollars.
        Find how much of the budget is expected to be left each month, in the long run.
      : Chaque pompe en panne coûte {cost} dollars par mois, pris sur un budget mensuel de {budget} dollars. Trouvez
        la somme qui devrait rester chaque mois, à long terme.

  Two bakeries:
    title: Deux boulangeries
    states: [Moulin, Fournil]
    subject: un foyer
    step: semaine
    phrases:
      Moulin: se fournit au Moulin | se fournissent au Moulin | se fournisse au Moulin
      Fournil: se fournit au Fournil | se fournissent au Fournil | se fournisse au Fournil
    context: Chaque semaine, chaque foyer d’un bourg achète son pain dans l’une des deux boulangeries, le Moulin
      et le Fournil. Cette semaine, {state(0, Moulin)} foyers vont au Moulin et {state(0, Fournil)} vont au Fournil.
      Chaque semaine, {percent(move(Moulin, Fournil))} des clients du Moulin passent au Fournil, et {percent(move(Fournil,
      Moulin))} des clients du Fournil passent au Moulin.
    prompts:
      ? After {n} weeks, the Mill begins to deliver. From then on, {percent(better)} of the Oven’s customers change
        to the Mill each week. The percentage who leave the Mill stays the same.
      : Au bout de {n} semaines, le Moulin se met à livrer. Dès lors, {percent(better)} des clients du Fournil passent
        chaque semaine au Moulin. Le pourcentage de clients qui quittent le Moulin ne change pas.
      Hence {task}: À l’aide de ce qui précède, {task}
      ? Each household spends {spend} euros a week on bread. Find the Mill’s expected weekly income after {n} weeks.
      : Chaque foyer dépense {spend} euros par semaine en pain. Trouvez la recette hebdomadaire attendue du Moulin
        au bout de {n} semaines.
      Find how much the deliveries add to the Mill’s expected weekly income in the long run.: Trouvez ce que les
        livraisons ajoutent, à long terme, à la recette hebdomadaire attendue du Moulin.
      State one assumption of the model that may be unrealistic.: Citez une hypothèse du modèle qui est peut-être
        irréaliste.
      ? The number of households never changes, or a household’s choice depends only on its choice the week before.
      : Le nombre de foyers ne change jamais, ou le choix d’un foyer ne dépend que de son choix de la semaine précédente.
