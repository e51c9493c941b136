package cnsc.internal.options;

import cnsc.spi.Setting;

/** What a fit's atoms are for, which tells how much of the data they need to see. */
public enum Purpose {
  /** They are the result, and are polished on all rows. */
  RESULT,
  /** They are one of a sweep's candidates, which share a sketch and are compared on it. */
  CANDIDATE,
  /** They only give the codes by which rows are clustered. */
  CLUSTERING;

  /** The place of the purpose among the settings. Users never see it. */
  public static final Setting<Purpose> SETTING = Setting.choice("purpose", RESULT, "");
}
